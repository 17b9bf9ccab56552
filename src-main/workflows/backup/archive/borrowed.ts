/**
 * For a table of the library, the condition on the rows that these works use and would be poorer without: their
 * references and notes from the shelf, and their own pace templates. Providers are never among them, since they would
 * be sent the text. `works` is SQL for an array of ids, and `schema` a prefix such as `name.` or none.
 */
export function borrowedRows(table: string, works: string, schema = ''): string | undefined {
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
