// Command other stands for a Go program that a host page runs beside the engine.
package main

func main() { println("the other program ran") }
