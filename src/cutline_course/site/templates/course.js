// What the scripts in this book's pages need to know about the whole.
window.cutlineCourse = {
  assets: new URL(".", document.currentScript.src).href,
  pyodide: new URL({{ pyodide | tojson }}, document.currentScript.src).href,
  numpy: {{ numpy | tojson }},
  starters: {{ starters | tojson }},
  chapters: {{ chapters | tojson }},
};
