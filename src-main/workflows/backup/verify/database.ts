import { foreignKeysOf, isDangling, quoted, tablesOf } from '../../../store/catalogue'
import type { Connection } from '../../../store/link'

/**
 * The database enforces most invariants itself. This checks that none of its triggers, indexes or constraints is off.
 */
export async function checkRules(connection: Connection): Promise<string[]> {
  const { rows } = await connection.query<{ problem: string }>(`
    SELECT DISTINCT format(what, relname) AS problem FROM pg_class JOIN (
      SELECT tgrelid, 'A trigger of %s is switched off.' FROM pg_trigger WHERE tgenabled = 'D'
      UNION ALL SELECT indrelid, 'An index of %s is invalid.' FROM pg_index WHERE NOT indisvalid
      UNION ALL SELECT conrelid, 'A constraint of %s has not been validated.' FROM pg_constraint WHERE NOT convalidated
    ) found (relid, what) ON relid = oid
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) ORDER BY 1`)
  return rows.map(({ problem }) => problem)
}

export async function checkForeignKeys(connection: Connection): Promise<string[]> {
  const problems: string[] = []
  for (const key of await foreignKeysOf(connection)) {
    const { rows } = await connection.query<{ count: number }>(
      `SELECT count(*) FROM ONLY ${quoted(key.table)} child WHERE ${isDangling(key)} HAVING count(*) > 0`,
    )
    problems.push(...rows.map(({ count }) => `${count} rows of ${key.table} name a row that ${key.parent} lacks.`))
  }
  return problems
}

/** A counter that is behind its rows would put new ones before old ones. */
export async function checkCounters(connection: Connection): Promise<string[]> {
  const problems: string[] = []
  for (const { name, counters } of await tablesOf(connection)) {
    for (const column of counters) {
      const { rowCount } = await connection.query(
        `SELECT FROM ${quoted(name)}
         HAVING max(${quoted(column)}) > coalesce(pg_sequence_last_value(pg_get_serial_sequence($1, $2)), 0)`,
        [quoted(name), column],
      )
      if (rowCount) problems.push(`The counter of ${name}.${column} is behind its rows.`)
    }
  }
  return problems
}
