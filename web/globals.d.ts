declare module "*.css";

interface Window {
  cutlineCourse: { assets: string; pyodide: string; numpy: string };
  cutlineProgress: { progress: import("./workbook/progress.js").Progress | null; fault: string };
}
