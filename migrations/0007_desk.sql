-- A chapter as its readers have it. While it is locked that is its own text, so `text` and its `revision` are
-- filled only on unlocking.
CREATE TABLE publications (
  chapter_id text PRIMARY KEY,
  work_id text NOT NULL,
  title text NOT NULL,
  number integer,
  text text,
  revision integer,
  was_accepted boolean NOT NULL,
  published_at timestamptz NOT NULL DEFAULT now(),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);
CREATE INDEX unlocked_publications ON publications (work_id) WHERE text IS NOT NULL;

CREATE FUNCTION guard_published() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM chapters WHERE id = OLD.chapter_id AND status = 'published') THEN
    RAISE EXCEPTION 'a published chapter is locked';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER locked BEFORE UPDATE OF doc ON chapter_texts FOR EACH ROW EXECUTE FUNCTION guard_published();

-- By how much a work grew on each of the author's own days: by hand, and by taking a model's text. Cuts count against it.
CREATE TABLE daily_output (
  work_id text NOT NULL REFERENCES works,
  day text NOT NULL CHECK (day ~ '^\d{4}-\d\d-\d\d$'),
  written integer NOT NULL,
  generated integer NOT NULL,
  PRIMARY KEY (work_id, day)
);

-- What lies on a work's desk. `words` are those that the author has taught the spelling check.
CREATE TABLE desks (
  work_id text PRIMARY KEY REFERENCES works,
  daily_target integer CHECK (daily_target >= 0),
  scratchpad text NOT NULL DEFAULT '',
  words text[] NOT NULL DEFAULT '{}'
);

CREATE TABLE carets (
  chapter_id text PRIMARY KEY,
  work_id text NOT NULL,
  caret integer NOT NULL CHECK (caret >= 0),
  FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id)
);

-- A work's latest find-and-replace, for as long as it can be undone.
CREATE TABLE last_replacements (
  work_id text PRIMARY KEY REFERENCES works,
  undoing json NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
