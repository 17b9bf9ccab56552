-- Each change of an agent's prompt or settings, or of an author's skill, is a new version. An agent with no active
-- version runs as it was shipped; an author's skill with none is deleted.
CREATE TABLE agent_versions (
  agent text NOT NULL,
  version integer NOT NULL CHECK (version > 0),
  agent_prompts jsonb NOT NULL,
  agent_settings jsonb NOT NULL,
  skill_file json,
  note text NOT NULL,
  active boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (agent, version)
);
CREATE UNIQUE INDEX one_active_version ON agent_versions (agent) WHERE active;
CREATE TRIGGER immutable BEFORE UPDATE OF agent, version, agent_prompts, agent_settings, skill_file ON agent_versions
  FOR EACH ROW EXECUTE FUNCTION refuse_change();
