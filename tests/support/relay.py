"""A bad network on loopback: it delays, reorders and loses the UDP packets between one guest and a host."""
import heapq
import random
import select
import socket
import threading
import time

LOOPBACK = "127.0.0.1"


class Relay:
    def __init__(self, host_port, delay=0.0, jitter=0.0, loss=0.0):
        self.host, self.guest = (LOOPBACK, host_port), None
        self.delay, self.jitter, self.loss = delay, jitter, loss
        self.passed = self.lost = 0
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind((LOOPBACK, 0))
        self.port = self.socket.getsockname()[1]
        self.running = True
        self.thread = threading.Thread(target=self.run)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.running = False
        self.thread.join()
        self.socket.close()

    def run(self):
        dice, under_way = random.Random(1), []
        while self.running:
            while under_way and under_way[0][0] <= time.monotonic():
                self.socket.sendto(*heapq.heappop(under_way)[1:])
                self.passed += 1
            wait = under_way[0][0] - time.monotonic() if under_way else 0.05
            if not select.select([self.socket], [], [], max(wait, 0))[0]:
                continue
            packet, sender = self.socket.recvfrom(65536)
            if sender != self.host:
                self.guest = sender
            if dice.random() < self.loss:
                self.lost += 1
                continue
            due = time.monotonic() + self.delay + dice.uniform(-self.jitter, self.jitter)
            heapq.heappush(under_way, (due, packet, self.guest if sender == self.host else self.host))
