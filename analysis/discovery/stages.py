"""The stages of a run, as they are reported to whoever is watching."""

from analysis.messages import translatable

READING = translatable("Preparing the text")
COUNTING = translatable("Counting candidates")
FITTING = translatable("Fitting the model")
SELECTING = translatable("Selecting words")
SEGMENTING = translatable("Segmenting the text")

STAGES = (READING, COUNTING, FITTING, SELECTING, SEGMENTING)
