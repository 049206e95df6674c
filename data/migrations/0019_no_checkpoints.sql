-- A position comes from the log alone.
DROP TABLE checkpoints;
