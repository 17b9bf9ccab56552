import { sql } from 'kysely'
import type { AgentSettings, Prompts } from '@shared/contract/agents'
import type { SkillFile } from '@shared/contract/skill-file'
import { found } from '@shared/errors'
import { audit } from '../ledger/audit'
import { jsonOrNull, type Session, type Tx } from '../store/store'
import type { Agent } from './agent'

declare module '../store/json-columns' {
  interface JsonColumns {
    agentPrompts: Prompts
    agentSettings: AgentSettings
    skillFile: SkillFile
  }
}

/** Versions by agent, to use in place of the active ones. */
export type VersionChoice = Readonly<Record<string, number>>

export const versionRows = ({ db }: Session) => db.selectFrom('agentVersions').selectAll()
export type VersionRow = Awaited<ReturnType<ReturnType<typeof versionRows>['executeTakeFirstOrThrow']>>

export const settingsOf = ({ tier, thinking, timeoutSeconds, budget }: Agent<unknown>): AgentSettings => ({
  tier,
  thinking: thinking ?? null,
  timeoutSeconds: timeoutSeconds ?? null,
  budget: budget ?? null,
})

export function atVersion<A extends Pick<Agent<unknown>, 'prompts'>>(agent: A, row: VersionRow | undefined): A {
  const prompts = { ...agent.prompts, ...row?.agentPrompts }
  return { ...agent, ...row?.agentSettings, prompts, version: row?.version ?? 0 }
}

type Versioned = Pick<Agent<unknown>, 'name' | 'prompts' | 'version'>

/** Gives the function that gives an agent the prompt and settings of its active version, or of the one that `versions` names. */
export async function versionsInForce(session: Session, versions: VersionChoice = {}) {
  const rows = await versionRows(session)
    .where((eb) => eb.or([eb('active', '=', true), ...Object.keys(versions).map((name) => eb('agent', '=', name))]))
    .execute()
  return <A extends Versioned>(agent: A): A => {
    const wanted = versions[agent.name]
    if (agent.version !== undefined) return agent
    const row = rows.find(
      (each) => each.agent === agent.name && (wanted === undefined ? each.active : each.version === wanted),
    )
    return atVersion(agent, wanted ? found(row, 'version') : row)
  }
}

export async function activate(tx: Tx, agent: string, version: number): Promise<void> {
  const rows = tx.db.updateTable('agentVersions').where('agent', '=', agent)
  await rows.set({ active: false }).execute()
  if (version > 0)
    found(
      await rows.set({ active: true }).where('version', '=', version).returning('agent').executeTakeFirst(),
      'version',
    )
  await audit(tx, { workId: null, actor: 'author', action: 'prompt.activate', detail: { agent, version } })
}

export async function addVersion(
  tx: Tx,
  agent: string,
  { prompts, settings, skill, note }: { prompts: Prompts; settings: AgentSettings; skill?: SkillFile; note: string },
): Promise<number> {
  const { version } = await tx.db
    .insertInto('agentVersions')
    .values({
      agent,
      note,
      skillFile: jsonOrNull(skill),
      version: sql`(SELECT coalesce(max(version), 0) + 1 FROM agent_versions WHERE agent = ${agent})`,
      agentPrompts: JSON.stringify(prompts),
      agentSettings: JSON.stringify(settings),
    })
    .returning('version')
    .executeTakeFirstOrThrow()
  await audit(tx, { workId: null, actor: 'author', action: 'prompt.save', detail: { agent, version, note } })
  return version
}
