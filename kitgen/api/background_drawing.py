# FORWARDER
from kitgen.api.printing import drawing_worker, kit_pdfs


def work_out_and_draw(kit, *_):
    printout = kit_pdfs(kit)
    return printout.files, printout.notes
