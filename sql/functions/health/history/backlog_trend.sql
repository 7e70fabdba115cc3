-- By how much a backlog changes in a minute, going by the last two minutes and no further back than it was empty. Null until
-- it has been watched for ten seconds.
create or replace function signalbox.backlog_trend(p_kind text, p_subject text, p_count bigint) returns float8
language sql stable as $$
    with samples as materialized (
        select bucket + interval '2.5 seconds' as at,
               coalesce((select count from signalbox.backlog_history
                         where kind = p_kind and subject = p_subject and bucket_seconds = 5 and bucket = m.bucket), 0) as count
        from signalbox.counter_history m
        where bucket_seconds = 5 and metric = 'backlog'
          and bucket between signalbox.statement_time() - interval '2 minutes' and signalbox.statement_time() - interval '5 seconds'
        union all
        select signalbox.statement_time(), p_count
    ), recent as (
        -- After a peak only the way down counts, or a backlog would seem to grow long after its cause was mended.
        select * from samples
        where at >= greatest((select max(at) from samples where count = 0), '-infinity',
                             (select max(at) from samples where count = (select max(count) from samples)
                                having max(at) < signalbox.statement_time() - interval '10 seconds' and max(count) > p_count * 1.05))
    )
    select regr_slope(count, date_part('epoch', at - signalbox.statement_time())) * 60 from recent
    having max(at) - min(at) >= interval '10 seconds'
$$;
