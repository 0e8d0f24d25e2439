import { chromium } from "@playwright/test";
import { findBrowser } from "../scripts/ensure-browser.js";
import { serve } from "../scripts/serve.js";

/**
 * Serves the built site for the length of a measurement.
 * @template T
 * @param {(site: {url: string, newPage: () => Promise<import("@playwright/test").Page>}) => Promise<T>} measure
 *   Each new page has a context of its own, with nothing cached.
 */
export async function inBrowser(measure) {
  const site = await serve();
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const newPage = () => browser.newPage({ locale: "en-US", viewport: { width: 1440, height: 900 } });
    return await measure({ url: site.url, newPage });
  } finally {
    await browser.close();
    site.close();
  }
}

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
