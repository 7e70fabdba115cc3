-- When the rows of one slice of a list came, in up to 500 bins, each with how far the slice has reached.
with found as materialized (
    select position, tiebreak, matches, ordinal, emitted_at from ({}) listed
), reach as (
    select position, tiebreak, ordinal, emitted_at as oldest,
           greatest(((select max(emitted_at) from found) - emitted_at) / 500, '1 ms') as width
    from found order by ordinal desc limit 1
)
select r.position, r.tiebreak, r.ordinal, r.oldest, min(f.emitted_at) as at, count(*) filter (where f.matches) as count
from reach r, found f
group by 1, 2, 3, 4, date_bin(make_interval(secs => extract(epoch from r.width)), f.emitted_at, r.oldest)
