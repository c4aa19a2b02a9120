;; Reads each file with Clojure's own EDN reader, checks the rules of a Jepsen history, and prints
;; its numbers of :ok acquires and :ok releases.
(require '[clojure.edn :as edn])

(doseq [path *command-line-args*]
  (let [history (edn/read-string (slurp path))
        oks (frequencies (map :f (filter #(= :ok (:type %)) history)))]
    (assert (vector? history) path)
    (assert (= (map :index history) (range (count history))) path)
    (assert (apply <= 0 (map :time history)) path)
    (doseq [[process entries] (group-by :process history)]
      (assert (integer? process) path)
      (assert (not-any? #(= :info (:type %)) (butlast entries)) path)
      (doseq [[call answer] (partition-all 2 entries)]
        (assert (= :invoke (:type call)) path)
        (assert (#{:ok :fail :info} (:type answer)) path)
        (assert (= (:f call) (:f answer)) path)))
    (println (:acquire oks 0) (:release oks 0))))
