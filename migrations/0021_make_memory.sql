-- Makes a table that inherits from `memories` a kind of memory. Keys and indexes are not inherited.
CREATE PROCEDURE make_memory(name text, kind text) LANGUAGE plpgsql AS $$
DECLARE kinds text;
BEGIN
  SELECT string_agg(known[1], ', ') INTO kinds
  FROM pg_constraint, regexp_matches(pg_get_constraintdef(oid), '''\w+''', 'g') known
  WHERE conrelid = 'memories'::regclass AND conname = 'memories_kind_check';
  EXECUTE format(
    'ALTER TABLE memories DROP CONSTRAINT memories_kind_check,
      ADD CONSTRAINT memories_kind_check CHECK (kind IN (%s, %L))', kinds, kind);
  EXECUTE format(
    'ALTER TABLE %I ADD PRIMARY KEY (id), ADD UNIQUE (work_id, id), ALTER kind SET DEFAULT %L,
      ADD FOREIGN KEY (work_id) REFERENCES works,
      ADD FOREIGN KEY (work_id, chapter_id) REFERENCES chapters (work_id, id),
      ADD FOREIGN KEY (work_id, decision_id) REFERENCES decisions (work_id, id)', name, kind);
  EXECUTE format('CREATE INDEX ON %I (chapter_id)', name);
  EXECUTE format('CREATE INDEX ON %I (decision_id) WHERE decision_id IS NOT NULL', name);
  EXECUTE format($i$CREATE INDEX ON %I (work_id) WHERE evidence ->> 'state' IN ('check', 'stale')$i$, name);
  CALL make_undoable(name);
END $$;
