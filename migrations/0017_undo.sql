-- The words that were first quoted, where edits have since reworded `quote`.
ALTER TABLE proposals ADD original_quote text;

-- Short phrases from all through the text that a digest sums up, taken when that is first edited.
ALTER TABLE digests ADD sampled_phrases text[];

-- Set once the author has said who the leads are, even if that is nobody.
ALTER TABLE craft_settings ADD leads_chosen boolean NOT NULL DEFAULT false;

-- A transaction that can be undone makes the temporary table `journal` and sets `fubi.journal`. Each row that it then
-- changes is noted there, as it was and as it is.
CREATE FUNCTION note_in_journal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO pg_temp.journal (table_name, old_row, new_row) VALUES (TG_TABLE_NAME, row_to_json(OLD), row_to_json(NEW));
  RETURN NULL;
END $$;

-- Every table calls this, but for the ledger, which an undo leaves as it is, and those named below.
CREATE PROCEDURE make_undoable(name text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format(
    $t$CREATE TRIGGER journal AFTER INSERT OR UPDATE OR DELETE ON %I FOR EACH ROW
      WHEN (current_setting('fubi.journal', true) = 'on') EXECUTE FUNCTION note_in_journal()$t$, name);
END $$;

DO $$
DECLARE name text;
BEGIN
  FOR name IN
    SELECT relname FROM pg_class
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r'
      AND relname NOT IN ('migrations', 'memories', 'mentions', 'dialects', 'jobs', 'job_steps', 'removals')
      AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname = 'append_only')
  LOOP
    CALL make_undoable(name);
  END LOOP;
END $$;
