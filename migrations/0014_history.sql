-- A version that has a successor may be stored as a `delta`: pieces of its own, and stretches of the JSON text of its
-- base's document. So a migration must never rewrite `doc`.
-- `output` is what the chapter had added to that day's output. `compared` is false until `removals` has its losses.
ALTER TABLE versions
  ALTER doc DROP NOT NULL,
  ADD base_id text,
  ADD delta json,
  ADD output json,
  ADD compared boolean NOT NULL DEFAULT false,
  ADD CHECK ((doc IS NULL) = (delta IS NOT NULL) AND (delta IS NULL) = (base_id IS NULL)),
  ADD FOREIGN KEY (work_id, base_id) REFERENCES versions (work_id, id);
CREATE INDEX ON versions (base_id) WHERE base_id IS NOT NULL;
UPDATE versions SET compared = true FROM chapter_texts t
  WHERE t.chapter_id = versions.chapter_id AND t.revision = 1 AND versions.revision = 1;
CREATE INDEX uncompared_versions ON versions (work_id, chapter_id) WHERE NOT compared;

-- What was taken out of a chapter's text after one of its versions, or out of a title, a plan, a brief or the
-- scratchpad. `part` says which.
CREATE TABLE removals (
  id text PRIMARY KEY,
  work_id text NOT NULL REFERENCES works,
  chapter_id text,
  volume_id text,
  version_id text UNIQUE,
  part text NOT NULL,
  passages json NOT NULL,
  removed_at timestamptz NOT NULL,
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
  FOREIGN KEY (work_id, volume_id) REFERENCES volumes (work_id, id),
  FOREIGN KEY (work_id, version_id) REFERENCES versions (work_id, id)
);
CREATE INDEX ON removals (work_id, chapter_id, id);

-- Each chapter's share of `daily_output`.
CREATE TABLE chapter_output (
  work_id text NOT NULL,
  chapter_id text NOT NULL,
  day text NOT NULL,
  written integer NOT NULL,
  generated integer NOT NULL,
  PRIMARY KEY (chapter_id, day),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);

-- The text that an accepted chapter had before it was emptied. It is accepted again when that comes back.
ALTER TABLE chapters ADD emptied json;
