-- A `change` moves a counter by `value`. `total` is the balance that the text states there, and `replaces` the change
-- that an earlier reading took from the same words.
ALTER TABLE facts
  DROP CONSTRAINT facts_op_check,
  ADD CONSTRAINT facts_op_check CHECK (op IN ('set', 'add', 'unset', 'change')),
  ADD total text,
  ADD replaces text,
  ADD CONSTRAINT only_a_change_has_a_total CHECK (op = 'change' OR total IS NULL);
CREATE INDEX counters_of_work ON facts (work_id, entity_id) WHERE op = 'change';

-- From its chapter on, someone knows a secret, or with `instead` believes that in its place. A secret is its words.
CREATE TABLE beliefs (
  secret text NOT NULL CHECK (secret <> ''),
  entity_id text NOT NULL,
  instead text,
  FOREIGN KEY (work_id, entity_id) REFERENCES entities (work_id, id)
) INHERITS (memories);
CALL make_memory('beliefs', 'beliefs');
