from kitgen.model.cards import defender as defender
