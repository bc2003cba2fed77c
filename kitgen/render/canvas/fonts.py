from kitgen.render.canvas.text import Style as Style
