# FORWARDER
from kitgen.render.canvas.pdf import written
from kitgen.render.canvas.pdf import read_pdf
from kitgen.render.canvas.pdf import bind
from kitgen.render.canvas.pictures import page_pictures, png
