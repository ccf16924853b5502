{{ built(name + ".js") }}
{{ built("widget.js") }}
export default jupyter.widget(figure.draw);
