/** The formats of an export. */
export const FORMATS: readonly Format[] = ["tns", "csv", "npy", "mtx", "vtk", "svg"];

/**
 * A coordinate list, CSV with a header, a dense NumPy array, a Matrix Market matrix, a legacy VTK
 * point cloud, or a heat map as a figure.
 */
export type Format = "tns" | "csv" | "npy" | "mtx" | "vtk" | "svg";
