import { useEffect, useEffectEvent, useState } from 'react'
import { assertImportable, isChapterFile } from '@shared/contract/exchange'
import { download } from '../../ui/download'

/** A file with its path, which starts with the folder that was chosen, if one was. */
export interface ChosenFile {
  name: string
  file: File
}

export const manuscriptTypes = '.txt,.md,.markdown,.docx,.epub,.zip'

export const chosenIn = ({ files }: HTMLInputElement): ChosenFile[] =>
  Array.from(files ?? [], (file) => ({ name: file.webkitRelativePath || file.name, file }))

export function chooseFiles(
  what: 'file' | 'files' | 'folder',
  onChosen: (files: ChosenFile[]) => void,
  accept = manuscriptTypes,
): void {
  const input = document.createElement('input')
  Object.assign(input, { type: 'file', multiple: what !== 'file', accept, webkitdirectory: what === 'folder' })
  input.onchange = () => input.files?.length && onChosen(chosenIn(input))
  input.click()
}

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
 * A screen that asks for them `first` keeps them from every other.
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

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve((reader.result as string).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error ?? new Error(file.name))
    reader.readAsDataURL(file)
  })
}

/** The files as the contract takes them. */
export function sendable(files: readonly ChosenFile[]): Promise<{ name: string; base64: string }[]> {
  assertImportable(files.reduce((bytes, { file }) => bytes + file.size, 0))
  return Promise.all(files.map(async ({ name, file }) => ({ name, base64: await base64Of(file) })))
}

/** Of base64, and so a multiple of four. A book is decoded in slices, with the window drawn between them. */
const sliceLength = 2 ** 22

/** Hands a file to the host, which asks where to keep it. */
export async function saveFile({ fileName, base64 }: { fileName: string; base64: string }): Promise<void> {
  const slices: Blob[] = []
  for (let start = 0; start < base64.length; start += sliceLength) {
    const binary = atob(base64.slice(start, start + sliceLength))
    const bytes = new Uint8Array(binary.length)
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at)
    slices.push(new Blob([bytes]))
    await new Promise((resolve) => setTimeout(resolve))
  }
  download(fileName, slices)
}
