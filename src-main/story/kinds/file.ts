import {
  fieldDef,
  readValue,
  showValue,
  withoutRules,
  type Catalog,
  type FieldDef,
  type Root,
} from '@shared/bible/schema'
import { invalid, messageOf, toFailure } from '@shared/errors'
import { blocksOf, type Block } from '@shared/prose/document'
import { clip, type Language } from '@shared/prose/text'
import type { Session, Tx } from '../../store/store'
import type { ChapterOrder } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import { maybeProof } from '../memory/evidence'
import { catalogOf, ensureType, namedBy, saveField, storedValue } from '../memory/schemas'
import {
  record,
  showStamp,
  standing,
  type MemoryKind,
  type MemoryRow,
  type NewMemory,
  type Row,
  type Stamp,
} from '../memory/stamps'
import { rosterOf, type Entity, type KnownRoster } from './entities/roster'

// What a kind is given to write its part of a bible file, to read it, and to set it out as a page.

/** Turns what the work has (ids of chapters and entities, stamps) into what a bible file says. */
export class FileWriter {
  constructor(
    readonly session: Session,
    readonly workId: string,
    readonly catalog: Catalog,
    /** As of the last chapter, with each merged entity still itself. */
    readonly known: KnownRoster,
  ) {}

  /** The standing rows outside the trash, in the order of recording. */
  async rows<Table extends MemoryKind>(table: Table): Promise<Row<Table>[]> {
    return (await standing(this.session, this.workId, table)).filter((row) => this.known.reached(row as MemoryRow))
  }

  /** The position of its chapter; undefined for "from the start". */
  at({ chapterId }: Pick<MemoryRow, 'chapterId'>): number | undefined {
    return this.known.order.positionOf(chapterId) || undefined
  }

  quoteOf(row: MemoryRow): string | undefined {
    return showStamp(this.known.order, row).quote ?? undefined
  }

  /** Undefined for an entity that is retracted or in the trash. */
  nameOf(entityId: string | null): string | undefined {
    return this.known.get(entityId ?? '')?.name
  }

  /** The values of those of a type's fields that may be exported. */
  exported(type: string, values: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(values).filter(([key]) => this.catalog.field(type, key)?.exported))
  }
}

/** Turns what a bible file says (positions, quotes, names of entities and fields) into what the work has. */
export class FileReader {
  /** In English, for the command line. The window words the two counts. */
  readonly warnings: string[] = []
  readonly counts = { unlisted: 0, unquoted: 0 }
  readonly #blocks = new Map<string, Block[]>()

  constructor(
    readonly tx: Tx,
    readonly workId: string,
    private readonly order: ChapterOrder,
    /** The keys of the fields that the file itself defines. */
    private readonly ownFields: ReadonlySet<string>,
  ) {}

  /**
   * Reads a value by its field's rules. An export may hold values that are older than those rules, so for a field that
   * the file defines, one that breaks them is kept with a warning.
   */
  async value(field: FieldDef, read: (field: FieldDef) => Promise<string> | string): Promise<string> {
    try {
      return await read(field)
    } catch (error) {
      if (!this.ownFields.has(field.key) || toFailure(error).code !== 'bad_value') throw error
      const value = await read(withoutRules(field))
      this.warnings.push(`${messageOf(error)} It is kept as the file has it.`)
      return value
    }
  }

  since(position: number | undefined): Stamp {
    const chapter = position === undefined ? null : this.order.at(position)
    if (chapter !== undefined) return { chapterId: chapter?.id ?? null, source: 'import' }
    throw invalid(
      'unknown_chapter',
      `The bible names chapter ${position ?? 0}; the book has ${this.order.chapters.length}.`,
    )
  }

  /** What a chapter does not bear out is kept, as stale. */
  async quoted(position: number | undefined, quote: string | undefined): Promise<Stamp> {
    const stamp = this.since(position)
    const { chapterId } = stamp
    if (!chapterId || !quote) return stamp
    const blocks =
      this.#blocks.get(chapterId) ?? blocksOf((await textOf(this.tx, { workId: this.workId, chapterId })).doc)
    this.#blocks.set(chapterId, blocks)
    const proof = maybeProof(blocks, quote)
    if (proof) return { ...stamp, ...proof }
    this.counts.unquoted++
    this.warnings.push(`Chapter ${position ?? 0} lacks "${clip(quote, 40)}", so what rests on it is stale.`)
    return { ...stamp, evidence: { quote, blockId: '', blockHash: '', state: 'stale' } }
  }

  /** A type's field. A field that it lacks is added to it, and so is a choice. */
  async field(type: string, word: string, values: readonly string[], isList = false): Promise<FieldDef> {
    const catalog = await catalogOf(this.tx, this.workId)
    const known = namedBy(catalog.fieldsOf(type), word)
    const field = known ?? fieldDef.parse({ key: word, label: word, kind: isList ? 'list' : 'text' })
    const newChoices =
      field.kind === 'enum' ? values.filter((value) => value && readValue(field, value) === undefined) : []
    if (known && newChoices.length === 0) return known
    const grown = { ...field, options: [...field.options, ...newChoices.map((value) => ({ value, label: value }))] }
    await saveField(this.tx, this.workId, type, grown)
    return grown
  }

  /** The columns of a row that has a type and its fields. The type is added under `root` if the work lacks it. */
  async typed(root: Root, word: string, values: Record<string, string> = {}) {
    const type = await ensureType(this.tx, this.workId, root, word)
    const byKey: Record<string, string> = {}
    for (const [word, text] of Object.entries(values)) {
      const field = await this.field(type, word, [text])
      if (text.trim()) byKey[field.key] = await this.value(field, (rules) => storedValue(rules, text))
    }
    return { type, fieldValues: JSON.stringify(byKey) }
  }

  /** Finds entities by any of their names, among those that the work has by now. It throws for a stranger. */
  async entities(): Promise<(name: string) => Entity> {
    const roster = await rosterOf(this.tx, this.workId)
    return (name) => {
      const [bearer] = roster.bearersOf(name)
      if (bearer) return bearer.entity
      throw invalid('unknown_name', `The file names "${name}", who is not in the bible.`, { name })
    }
  }

  /** Records the rows that differ from every standing one in their chapter or in `columns`. Returns their number. */
  async recordNew<Table extends MemoryKind>(
    table: Table,
    columns: (keyof Row<Table> & keyof NewMemory<Table>)[],
    rows: NewMemory<Table>[],
  ): Promise<number> {
    const { tx, workId } = this
    const keyOf = (row: Row<Table> | NewMemory<Table>, chapterId: string | null) =>
      JSON.stringify([chapterId, ...columns.map((column) => row[column])])
    const had = new Set((await standing(tx, workId, table)).map((row) => keyOf(row, (row as MemoryRow).chapterId)))
    const fresh = rows.filter((row) => !had.has(keyOf(row, row.stamp.chapterId)))
    return (await record(tx, workId, table, fresh)).length
  }
}

/** A heading, with a list, paragraphs or smaller sections under it. Empty lines, and empty sections at the top, are left out. */
export interface Section {
  title: string
  lines?: (string | undefined)[]
  paragraphs?: string[]
  parts?: Section[]
}

/** Words the lines of the bible's page in the work's language. */
export class PageWriter {
  constructor(
    private readonly language: Language,
    readonly catalog: Catalog,
    /** What the book calls the chapter at a position. */
    readonly nameAt: (position: number) => string,
  ) {}

  say(zh: string, en: string): string {
    return this.language === 'zh' ? zh : en
  }

  /** The text, and then its chapter or its span of chapters in brackets. */
  dated(text: string, ...positions: (number | undefined)[]): string {
    return positions.some(Boolean)
      ? `${text} (${positions.map((each) => (each ? this.nameAt(each) : '')).join(' – ')})`
      : text
  }

  /** Empty if the text is. */
  labelled(label: string, text: string): string {
    return text && label + this.say('：', ': ') + text
  }

  field(type: string, key: string, value: string): string {
    const field = this.catalog.field(type, key)
    return this.labelled(field?.label ?? key, field ? showValue(field, value, this.language) : value)
  }

  withFields(text: string, type: string, values: Record<string, string> = {}): string {
    return [text, ...Object.entries(values).map(([key, value]) => this.field(type, key, value))].join(' · ')
  }
}
