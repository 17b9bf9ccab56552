import { fieldDef, readValue, type FieldDef } from '@shared/bible/schema'
import { found, invalid } from '@shared/errors'
import { blocksOf, type Block } from '@shared/prose/document'
import { clip } from '@shared/prose/text'
import type { Tx } from '../../store/store'
import { maybeProof } from '../memory/evidence'
import type { ChapterOrder } from '../manuscript/order'
import { textOf } from '../manuscript/texts'
import type { Stamp } from '../memory/stamps'
import { catalogOf, namedBy, saveType } from '../memory/schemas'

/** Turns what a bible file says (positions, quotes, names of fields) into what the work has. */
export class FileReader {
  /** In English, for the command line. The window words the two counts. */
  readonly warnings: string[] = []
  readonly counts = { unlisted: 0, unquoted: 0 }
  readonly #blocks = new Map<string, Block[]>()

  constructor(
    readonly tx: Tx,
    readonly workId: string,
    private readonly order: ChapterOrder,
  ) {}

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
    const own = found(catalog.get(type), 'type')
    const fields = [...new Map([...own.fields, grown].map((each) => [each.key, each])).values()]
    await saveType(this.tx, this.workId, { ...own, fields })
    return grown
  }
}
