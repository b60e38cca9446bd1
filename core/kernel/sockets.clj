;; TCP. A primitive that fails gives nil or false. In the interpreter, each of these throws.
(ns jolt.kernel)

(defprimitive listen "A listener on a host and a port, which no other listener has. failure-reason tells why not." [host port])
(defprimitive listener-port "The port that a listener has." [listener])
(defprimitive accept "Waits for a connection, and gives its socket. Nil once the listener is closed." [listener])
(defprimitive peer-address "The IP address at the other end of a socket, as text." [socket])
(defprimitive receive-octets "Waits for input, and appends up to limit octets. False at the end." [socket octets limit] {:returns :boolean})
(defprimitive send-octets "Writes octets." [socket octets] {:returns :boolean})
(defprimitive hurry-output "Sends what the system is holding back to fill a packet." [socket])
(defprimitive end-output "Tells the other end that nothing more will be written." [socket])
(defprimitive close-socket "Closes a socket or a listener, which ends the waits on it." [socket])

(defprimitive find-in-octets "The first index of an ASCII string in the octets from an index on, or nil." [part octets from] {:janet string/find})
(defprimitive parse-request-head
  "For the head of an HTTP request at an index, a raw array of the method in lower case as a keyword, the path, the query or
  false, the protocol, each header's lower-case name and its value, and the index after it all. Text that is not ASCII
  stays octets. Nil if the head is malformed."
  [octets start])
(defprimitive push-text "Appends the UTF-8 of strings to the octets, and returns them." [octets & texts] {:janet buffer/push-string})
