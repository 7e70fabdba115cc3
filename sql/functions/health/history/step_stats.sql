-- How often each step of a task finished and failed in the buckets from p_since to before p_until, and how long it took.
-- A percentile is the mean of the class in which it lies, so it is within a tenth of the truth.
create or replace function signalbox.step_stats(p_task_id integer, p_seconds integer, p_since timestamptz, p_until timestamptz)
returns table (step text, finished bigint, failures bigint, median_ms bigint, p95_ms bigint)
language sql stable as $$
    with classes as (
        select step, class, sum(finished) as finished, sum(failures) as failures, sum(total_ms) / nullif(sum(finished), 0) as ms,
               sum(sum(finished)) over (partition by step order by class)
                   / nullif(sum(sum(finished)) over (partition by step), 0) as share
        from (select bucket, step, class, finished, total_ms, failures from signalbox.step_history
              where task_id = p_task_id and bucket_seconds = p_seconds
              union all
              select signalbox.bucket_of(at, p_seconds), step, class, finished, total_ms, failures from signalbox.step_deltas
              where task_id = p_task_id) parts
        where bucket >= signalbox.bucket_of(p_since, p_seconds) and bucket < p_until
        group by step, class
    )
    select step::text, sum(finished)::bigint, sum(failures)::bigint,
           min(ms) filter (where share >= 0.5)::bigint, min(ms) filter (where share >= 0.95)::bigint
    from classes group by step
$$;
