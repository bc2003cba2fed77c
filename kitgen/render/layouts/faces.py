# FORWARDER
from kitgen.render.cards.front import draw_front
from kitgen.render.cards.front import draw_chart_card
from kitgen.render.cards.back import draw_back
