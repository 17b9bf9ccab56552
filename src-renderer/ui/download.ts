/** Hands a file to the host, which asks where to keep it. */
export function download(fileName: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts))
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
