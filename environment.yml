# For conda, mamba and Binder. Create it from the project's root folder.
name: cutline
channels: [conda-forge]
dependencies:
  - python=3.11  # Binder reads only this form.
  - anywidget>=0.9
  - bokeh>=3.6
  - imbalanced-learn>=0.13
  - ipywidgets>=8.1
  - jupyter-book>=1.0.3,<2
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbgrader>=0.9.5,<0.10
  - nbval
  - notebook>=7.2
  - numpy>=2
  - pandas>=2.2
  - scikit-learn>=1.6
  - scipy>=1.15
  - seaborn>=0.13
  - pip
  - pip:
      - --editable .[book]
