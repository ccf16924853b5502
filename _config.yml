title: Cutline
author: the Cutline developers
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", "_build", "benchmarks", "docs", "scripts", "src", "tests", "web"]

execute:
  execute_notebooks: cache
  timeout: 300

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  extra_footer: Text and pictures under CC BY 4.0, code under the MIT licence, data under its own terms.

sphinx:
  extra_extensions: [sphinx.ext.autodoc, cutline.course.sphinx_extension]
  recursive_update: true
  config:
    solutions: true  # false leaves the exercises' solutions out of the site.
    hide_solutions: []  # Or hide those of some masters only, such as [homework].
    language: en
    nitpicky: true
    default_role: code
    autodoc_typehints: none
    autodoc_member_order: bysource
    toc_object_entries: false
    myst_heading_anchors: 3
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    # A built page has no kernel, so it shows each figure's HTML and not its widget.
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, "application/vnd.jupyter.widget-view+json", null]]
    html_context: {default_mode: auto}
    html_theme_options: {navbar_persistent: []}
