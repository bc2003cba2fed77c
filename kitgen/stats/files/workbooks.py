# FORWARDER
from kitgen.stats.files.sheets import ZIP_MARK
from kitgen.stats.files.sheets import GZIP_MARK
from kitgen.stats.files.sheets import XLS_MARK
from kitgen.stats.files.sheets import gunzipped
from kitgen.stats.files.sheets import zipped_files
from kitgen.stats.files.sheets import workbook_sheets
