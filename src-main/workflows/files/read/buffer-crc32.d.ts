// The package's own types lack the default export that its module has.
declare module 'buffer-crc32' {
  const crc32: { unsigned(bytes: Buffer): number }
  export default crc32
}
