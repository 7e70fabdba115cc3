-- The widths of the buckets in which history is kept, and for how long. Steps have wider ones, as each has many rows, and are
-- kept a week longer, for comparison.
create or replace view signalbox.history_widths as
select * from (values
    (false, 5, interval '2 hours'), (false, 300, '48 hours'), (false, 3600, '744 hours'),
    (true, 60, '2 hours'), (true, 3600, '49 hours'), (true, 86400, '936 hours')
) widths(of_steps, seconds, kept);
