/**
 * For a table whose rows belong to the library and to no work: the SQL condition on the rows that these works use,
 * which a backup of them takes along. Those are their shelf items and pace templates. Providers are never taken, since
 * a restored work's text would be sent to them. `works` is SQL for an array of ids, and `schema` is a prefix such as
 * `name.` or empty.
 */
export function libraryRowsUsedBy(table: string, works: string, schema = ''): string | undefined {
  const items = `(SELECT item_id FROM ${schema}shelf_bindings WHERE work_id = ANY (${works}))`
  const conditions: Partial<Record<string, string>> = {
    shelf_items: `id IN ${items}`,
    shelf_versions: `item_id IN ${items}`,
    shelf_sections: `version_id IN (SELECT id FROM ${schema}shelf_versions WHERE item_id IN ${items})`,
    patterns: `item_id IN ${items}`,
    pace_templates: `key IN (SELECT template_key FROM ${schema}craft_settings WHERE work_id = ANY (${works}))`,
  }
  return conditions[table]
}
