-- The schema's tables, largest first. Row counts are PostgreSQL's running estimates.
select relname::text as name, pg_total_relation_size(relid) as bytes, n_live_tup as live_rows, n_dead_tup as dead_rows,
       greatest(last_vacuum, last_autovacuum) as vacuumed_at
from pg_stat_user_tables
where schemaname = 'signalbox'
order by 2 desc, 1
