declare module "gifenc" {
  export function nearestColorIndex(palette: number[][], color: number[]): number;
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytesView(): Uint8Array<ArrayBuffer>;
  };
}
