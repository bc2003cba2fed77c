from kitgen.model.fitting.seasons import ScheduleMeans as ScheduleMeans
