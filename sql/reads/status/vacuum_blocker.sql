-- The oldest transaction, open for over a minute, that keeps vacuum from removing dead rows in this database.
-- PostgreSQL shows other users' sessions only to members of pg_read_all_stats.
select holder, signalbox.milliseconds(now() - started_at) as age
from (select format('Process %s (%s, %s)', pid, concat_ws(' in ', usename, nullif(application_name, '')), state) as holder,
             xact_start as started_at
      from pg_stat_activity
      where datname = current_database() and backend_type = 'client backend'
        and (backend_xid is not null or backend_xmin is not null)
      union all
      select format('The prepared transaction %L', gid), prepared from pg_prepared_xacts where database = current_database()) open
where started_at < signalbox.statement_time() - interval '1 minute'
order by started_at
limit 1
