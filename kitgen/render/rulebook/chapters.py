# FORWARDER
from kitgen.render.canvas.markdown import Book
