-- A text is kept as its list of stretches. Texts that were each gzipped alone shared nothing in a backup, which
-- compresses a whole table. Those that are stored stay as they are.
ALTER TABLE ledger_texts
  ALTER gzipped DROP NOT NULL,
  ADD COLUMN body json,
  ADD CHECK (num_nonnulls(gzipped, body) = 1);
