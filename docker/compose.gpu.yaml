# Gives the worker of long work a GPU. The machine needs the NVIDIA Container Toolkit.
services:
  worker-gpu:
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]
