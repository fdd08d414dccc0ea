import { hashOf } from '../navigation.tsx';

export const viewerHashOf = (id: number): string => `${hashOf('Clips')}?id=${id}`;
export const downloadPathOf = (id: number): string => `/console/api/clips/${id}/download`;
