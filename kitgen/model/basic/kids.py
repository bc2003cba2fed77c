# FORWARDER
from kitgen.model.basic.charts import kids_charts
