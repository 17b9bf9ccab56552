import type { ListedChapter } from '@shared/contract/chapters'

export interface Volume {
  id: string
  title: string
  /** Of its first chapter. */
  position: number
  count: number
  length: number
}

export type Row = Volume | ListedChapter

export const isVolume = (row: Row): row is Volume => 'count' in row

/** The rows of the chapter list: each volume, followed by its chapters unless it is `folded`. */
export function rowsOf(chapters: readonly ListedChapter[], folded: readonly string[]): Row[] {
  const rows: Row[] = []
  let volume: Volume | undefined
  for (const chapter of chapters) {
    const { volumeId, position } = chapter
    if (volumeId && volumeId !== volume?.id)
      rows.push((volume = { id: volumeId, title: chapter.volume ?? '', position, count: 0, length: 0 }))
    if (volume && volumeId) Object.assign(volume, { count: volume.count + 1, length: volume.length + chapter.length })
    if (!volumeId || !folded.includes(volumeId)) rows.push(chapter)
  }
  return rows
}

/** Where a row is to stand once it has moved, and for a chapter in which volume. */
export interface Destination {
  position: number
  volumeId?: string | null
}

/** Where `moved` goes when it is put in the gap before `rows[gap]`. A volume goes only between two others. */
export function destinationOf(rows: readonly Row[], moved: Row, gap: number): Destination | undefined {
  const [above, below] = [rows[gap - 1], rows[gap]]
  if (above === moved || below === moved) return undefined
  const end = above ? above.position + (isVolume(above) ? above.count : 1) : 1
  const before = below?.position ?? end
  const position = before > moved.position ? before - (isVolume(moved) ? moved.count : 1) : before
  if (!isVolume(moved)) return { position, volumeId: volumeOf(above ?? below) }
  const between = !below || isVolume(below)
  return between && position !== moved.position ? { position } : undefined
}

const volumeOf = (row: Row | undefined): string | null => (row ? (isVolume(row) ? row.id : row.volumeId) : null)

/** Where `moved` goes on one step up or down. Undefined at the end of the list. */
export function nextDestination(rows: readonly Row[], moved: Row, down: boolean): Destination | undefined {
  for (let gap = rows.indexOf(moved); gap >= 0 && gap <= rows.length; gap += down ? 1 : -1) {
    const destination = destinationOf(rows, moved, gap)
    if (destination) return destination
  }
  return undefined
}
