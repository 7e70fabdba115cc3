-- What charts mark in the last :seconds: applies, and incidents. With a :subject, only the incidents of that or of the whole engine.
select * from (
    (select applied_at as began_at, applied_at as ended_at, null as level, format('%s applied revision %s', applied_by, revision) as text
     from signalbox.definition_revisions where applied_at > signalbox.statement_time() - make_interval(secs => :seconds::integer)
     order by revision desc limit 200)
    union all
    (select began_at, ended_at, level, message from signalbox.finding_log
     where (ended_at is null or ended_at > signalbox.statement_time() - make_interval(secs => :seconds))
       and (:subject::text is null or subject is null or subject = :subject)
     order by id desc limit 500)) marks
order by began_at
