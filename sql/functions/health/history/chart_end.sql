-- Where a chart with buckets of p_seconds ends: after the last full one, or for wide ones after the present one.
create or replace function signalbox.chart_end(p_seconds integer) returns timestamptz
language sql stable as $$
    select date_bin(make_interval(secs => p_seconds), signalbox.statement_time(), 'epoch')
           + make_interval(secs => case when p_seconds > 5 then p_seconds else 0 end)
$$;
