from kitgen.api.printing import layout_files as layout_files
