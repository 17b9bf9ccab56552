ALTER TABLE proposals ALTER candidate_id DROP NOT NULL,
  ADD run_id text,
  ADD CHECK (num_nonnulls(candidate_id, run_id) = 1),
  ADD FOREIGN KEY (work_id, run_id) REFERENCES runs (work_id, id);
