package demo

import (
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

var csvColumns = []string{"sku", "name", "category", "quantity"}

func (a *app) exportProducts(w http.ResponseWriter, r *http.Request) {
	rows := [][]string{csvColumns}
	for _, p := range a.stockOf(r) {
		rows = append(rows, []string{p.SKU, spreadsheetText(p.Name), p.Category, strconv.Itoa(p.Quantity)})
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="products.csv"`)
	_ = csv.NewWriter(w).WriteAll(rows) // fails only when the client has gone
}

// spreadsheetText stops a spreadsheet from running text as a formula.
func spreadsheetText(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

// importProducts adds every row of the CSV file in the request's body, or none.
func (a *app) importProducts(w http.ResponseWriter, r *http.Request) {
	products, refusal := readProducts(r.Body)
	if refusal == nil {
		refusal = a.changeStock(w, r, func(s stock) (stock, *problem) { return s.withRows(products) })
	}
	if refusal != nil {
		reply(w, http.StatusUnprocessableEntity, refusal)
		return
	}
	reply(w, http.StatusOK, map[string]int{"imported": len(products)})
}

func readProducts(file io.Reader) ([]product, *problem) {
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, &problem{Error: "The file is not valid CSV: " + err.Error()}
	}
	if len(rows) > 0 {
		rows[0][0] = strings.TrimPrefix(rows[0][0], "\ufeff")
	}
	if len(rows) == 0 || !slices.EqualFunc(rows[0], csvColumns, strings.EqualFold) {
		return nil, &problem{Error: "The first row must be: " + strings.Join(csvColumns, ",")}
	}
	var products []product
	for i, row := range rows[1:] {
		quantity, err := strconv.Atoi(row[3])
		if err != nil {
			return nil, rowProblem(i, "The quantity is not a whole number.")
		}
		products = append(products, product{SKU: row[0], Name: row[1], Category: row[2], Quantity: quantity})
	}
	return products, nil
}

func (s stock) withRows(products []product) (stock, *problem) {
	for i, p := range products {
		faults := s.check(p)
		for _, column := range csvColumns {
			if fault, ok := faults[column]; ok {
				return nil, rowProblem(i, fault)
			}
		}
		s = append(s, p)
	}
	return s, nil
}

// rowProblem numbers rows as a spreadsheet does: the header is row 1.
func rowProblem(index int, fault string) *problem {
	return &problem{Error: fmt.Sprintf("Nothing was imported. Row %d: %s", index+2, fault)}
}
