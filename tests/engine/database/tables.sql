-- The text of sql/tables.txt: each table of a migrated database with its columns and indexes.
select E'The tables as the migrations leave them. MigrationTest holds this file against a migrated database.\n' || string_agg(format(
           E'\n%s\n%s%s', c.relname,
           (select string_agg(format(E'    %s %s%s\n', rpad(attname, 20), replace(format_type(atttypid, atttypmod), 'timestamp with time zone', 'timestamptz'),
                                     case when attnotnull then ' not null' end), '' order by attnum)
            from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped),
           (select string_agg(line, '' order by line collate "C")
            from pg_index, format(E'    * %s %s\n', case when indisprimary then 'key' when indisunique then 'unique' else 'index' end,
                                  regexp_replace(pg_get_indexdef(indexrelid, 0, true), '^.* USING btree ', '')) line
            where indrelid = c.oid)), '' order by c.relname collate "C")
from pg_class c where relnamespace = 'signalbox'::regnamespace and relkind = 'r'
