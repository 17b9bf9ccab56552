import { useEffect, useEffectEvent, useState } from 'react'
import { isChapterFile } from '@shared/contract/files'
import type { ChosenFile } from './choose'

async function filesUnder(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const name = entry.fullPath.slice(1)
    if (!isChapterFile(name)) return []
    return [
      {
        name,
        file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const found: ChosenFile[] = []
  // A reader hands over a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return found
    found.push(...(await Promise.all(batch.map(filesUnder))).flat())
  }
}

async function dropped({ items }: DataTransfer): Promise<ChosenFile[]> {
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()]
    return entry?.isDirectory ? filesUnder(entry) : Promise.resolve(file ? [{ name: file.name, file }] : [])
  })
  return (await Promise.all(found)).flat()
}

/**
 * Takes the files and folders that are dropped anywhere in the window. Returns whether some are held over it.
 * With `first`, no other caller of this hook gets the drop.
 */
export function useFileDrop(onDrop: (files: Promise<ChosenFile[]>) => void, first = false): boolean {
  const [over, setOver] = useState(false)
  const handle = useEffectEvent((event: DragEvent) => {
    const { dataTransfer, type, defaultPrevented, relatedTarget } = event
    if (!dataTransfer?.types.includes('Files')) return
    setOver(type === 'dragover' || (type === 'dragleave' && relatedTarget !== null))
    event.preventDefault()
    if (first) event.stopPropagation()
    if (type === 'drop' && !defaultPrevented) onDrop(dropped(dataTransfer))
  })
  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal, capture: first })
    }
    return () => listening.abort()
  }, [first])
  return over
}
