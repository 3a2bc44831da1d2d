package demo

import (
	"net/http"
	"slices"
)

func (a *app) listProducts(w http.ResponseWriter, r *http.Request) {
	reply(w, http.StatusOK, a.stockOf(r).search(r.URL.Query().Get("q")))
}

func (a *app) addProduct(w http.ResponseWriter, r *http.Request) {
	var added product
	if !readJSON(w, r, &added) {
		return
	}
	refusal := a.changeStock(w, r, func(s stock) (stock, *problem) {
		if faults := s.check(added); len(faults) > 0 {
			return nil, &problem{Error: "The product was not saved.", Fields: faults}
		}
		return append(s, added), nil
	})
	if refusal != nil {
		reply(w, http.StatusUnprocessableEntity, refusal)
		return
	}
	reply(w, http.StatusCreated, added)
}

func (a *app) deleteProduct(w http.ResponseWriter, r *http.Request) {
	refusal := a.changeStock(w, r, func(s stock) (stock, *problem) {
		i := s.index(r.PathValue("sku"))
		if i < 0 {
			return nil, &problem{Error: "There is no such product."}
		}
		return slices.Delete(s, i, i+1), nil
	})
	if refusal != nil {
		reply(w, http.StatusNotFound, refusal)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}
