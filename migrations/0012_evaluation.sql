CREATE TABLE datasets (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  name text NOT NULL CHECK (name <> ''),
  version integer NOT NULL CHECK (version > 0),
  criteria jsonb NOT NULL,
  replays jsonb NOT NULL,
  locked boolean NOT NULL DEFAULT false,
  UNIQUE (work_id, id),
  UNIQUE (work_id, name, version)
);
CREATE TRIGGER locked_once_used BEFORE UPDATE OR DELETE ON datasets FOR EACH ROW WHEN (OLD.locked)
  EXECUTE FUNCTION refuse_change();

-- One chapter, drafted by each arm of an evaluation, which is a job. `swapped` shows the author the second arm first.
CREATE TABLE evaluation_pairs (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  job_id text NOT NULL,
  chapter_id text NOT NULL,
  first_id text NOT NULL,
  second_id text NOT NULL,
  swapped boolean NOT NULL,
  UNIQUE (work_id, id),
  FOREIGN KEY (work_id, job_id) REFERENCES jobs (work_id, id),
  FOREIGN KEY (work_id, first_id) REFERENCES candidates (work_id, id),
  FOREIGN KEY (work_id, second_id) REFERENCES candidates (work_id, id)
);

-- `scores` are in the order of the arms. The author's verdict has no `judge` and no run.
CREATE TABLE verdicts (
  id text PRIMARY KEY,
  work_id text NOT NULL,
  pair_id text NOT NULL,
  judge text,
  run_id text,
  scores jsonb NOT NULL,
  reason text NOT NULL,
  CHECK ((judge IS NULL) = (run_id IS NULL)),
  UNIQUE NULLS NOT DISTINCT (pair_id, judge),
  FOREIGN KEY (work_id, pair_id) REFERENCES evaluation_pairs (work_id, id),
  FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id)
);

CALL make_append_only('evaluation_pairs', 'verdicts');
