-- Each hash of the ledger says by which version of `ledger/coverage.ts` it was made, and so which columns it covers.
ALTER TABLE receipts ADD hash_version integer NOT NULL DEFAULT 1;
ALTER TABLE run_ends ADD hash_version integer NOT NULL DEFAULT 1;
ALTER TABLE decisions ADD hash_version integer NOT NULL DEFAULT 1;
ALTER TABLE audit_log ADD hash_version integer NOT NULL DEFAULT 1;

ALTER TABLE receipts ALTER hash_version DROP DEFAULT;
ALTER TABLE run_ends ALTER hash_version DROP DEFAULT;
ALTER TABLE decisions ALTER hash_version DROP DEFAULT;
ALTER TABLE audit_log ALTER hash_version DROP DEFAULT;
