package pods

import (
	"slices"

	"github.com/llmcanary/llmcanary/probe"
)

// Ready is a pod that takes traffic.
type Ready struct {
	Pod probe.Pod `json:"pod"`
	IPs []string  `json:"ips"` // the primary one first
}

func (r Ready) equal(o Ready) bool { return r.Pod == o.Pod && slices.Equal(r.IPs, o.IPs) }

// object is the little that is read of a pod. The full type would add megabytes to the binary.
type object struct {
	Metadata struct {
		Name              string `json:"name"`
		Namespace         string `json:"namespace"`
		DeletionTimestamp string `json:"deletionTimestamp"`
	} `json:"metadata"`
	Spec struct {
		NodeName string `json:"nodeName"`
	} `json:"spec"`
	Status struct {
		Phase  string `json:"phase"`
		PodIP  string `json:"podIP"`
		PodIPs []struct {
			IP string `json:"ip"`
		} `json:"podIPs"`
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

type condition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

func (o *object) key() string { return o.Metadata.Namespace + "/" + o.Metadata.Name }

// ready leaves out a terminating pod, which can stay Ready until its containers have stopped.
func (o *object) ready() (Ready, bool) {
	ended := o.Metadata.DeletionTimestamp != "" || o.Status.Phase == "Succeeded" || o.Status.Phase == "Failed"
	if ended || o.Status.PodIP == "" || !slices.Contains(o.Status.Conditions, condition{"Ready", "True"}) {
		return Ready{}, false
	}
	r := Ready{probe.Pod{Name: o.Metadata.Name, Namespace: o.Metadata.Namespace, Node: o.Spec.NodeName}, []string{o.Status.PodIP}}
	for _, other := range o.Status.PodIPs {
		if other.IP != o.Status.PodIP {
			r.IPs = append(r.IPs, other.IP)
		}
	}
	return r, true
}
