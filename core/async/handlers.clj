;; A port tries a put or take on behalf of a handler. It returns the result if there is one at once, and otherwise
;; the handler itself. Later it commits the handler, if that is still active, and delivers the result to it.
(ns jolt.async
  (:require [clojure.core.async.impl.protocols :as impl]))

(defn- block-result
  "What a block returned. An exception is described on standard error, and gives nil."
  [failed outcome]
  (if failed
    (do (report-uncaught (caught outcome)) nil)
    outcome))

(defn- call-later [f x]
  (k/start-block (fn [] (k/share-time) (f x)) block-result nil))

;; item is the value of a put that waits. Delivering must neither throw nor wait.
(defclass jolt.async.PortHandler [blockable item active] []
  (isActive [_] active)
  (commit [_] (set! active false)))

;; The handler of a task that waits for the result.
(defclass jolt.async.Waiter [delivered result sleeper] [PortHandler]
  (deliverResult [_ x]
    (set! result x)
    (set! delivered true)
    (when sleeper (k/unpark sleeper))))

(defn- new-waiter [blockable]
  (k/make Waiter blockable nil true false nil nil))

(defn- await-delivery [^Waiter waiter]
  (when-not (.-delivered waiter)
    (k/park (set! (.-sleeper waiter) (k/sleeper))))
  (.-result waiter))

(defn- outcome
  "The result of an operation, given what its port returned for the waiter."
  [returned waiter]
  (if (k/= returned waiter) (await-delivery waiter) returned))

;; One of the operations of an alts!, which share a waiter.
(defclass jolt.async.Alternative [waiter port] [PortHandler]
  (isActive [_] (.isActive waiter))
  (commit [_] (.commit waiter))
  (deliverResult [_ x] (.deliverResult waiter [x port])))

(defclass jolt.async.CallbackHandler [callback] [PortHandler]
  (deliverResult [_ x]
    (when callback (call-later callback x))))

(defn- callback-handler [callback]
  (k/make CallbackHandler true nil true callback))

;; Stands for any implementation of the Handler protocol, which gets (convert result).
(defclass jolt.async.RelayHandler [target convert] [CallbackHandler]
  (isActive [_] (impl/active? target))
  (commit [_] (set! callback (comp (impl/commit target) convert))))

(defn- relay-handler [target convert]
  (k/make RelayHandler (impl/blockable? target) nil true nil target convert))

(defn- as-handler [handler]
  (if (instance? PortHandler handler) handler (relay-handler handler identity)))

(extend-protocol impl/Handler
  PortHandler
  (active? [h] (.isActive h))
  (blockable? [^PortHandler h] (.-blockable h))
  (lock-id [_] 0)
  (commit [h]
    (.commit h)
    (fn [x] (.deliverResult h x))))

(definterface jolt.async.Port [])

(defn- unbox [box handler]
  (if box (deref box) handler))

;; A program's own implementation of the port protocols.
(defclass jolt.async.ForeignPort [target] [Port]
  (tryTake [_ handler] (unbox (impl/take! target handler) handler))
  (tryPut [_ x handler] (unbox (impl/put! target x handler) handler))
  (shut [_] (impl/close! target))
  (isShut [_] (impl/closed? target)))

(defn- as-port [port]
  (if (instance? Port port) port (ForeignPort. port)))

(defn- boxed [result handler]
  (when-not (k/= result handler)
    (volatile! result)))

(extend-protocol impl/ReadPort
  Port
  (take! [port handler]
    (let [own (as-handler handler)]
      (boxed (.tryTake port own) own))))

(extend-protocol impl/WritePort
  Port
  (put! [port x handler]
    (let [own (as-handler handler)]
      (boxed (.tryPut port x own) own))))

(extend-protocol impl/Channel
  Port
  (close! [port] (.shut port))
  (closed? [port] (.isShut port)))
